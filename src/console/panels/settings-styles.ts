import { css } from 'lit';

export const settingsStyles = css`
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 18px;
  }
  fieldset {
    min-inline-size: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0;
  }
  .setting {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 6px 12px;
  }
  .name {
    flex: 1 1 120px;
    min-inline-size: 0;
    overflow-wrap: anywhere;
  }
  .name .badge {
    margin-inline-start: 8px;
  }
  .number .field {
    inline-size: 112px;
    text-align: end;
  }
  textarea {
    field-sizing: content;
    max-block-size: 220px;
  }
  .json .field {
    font-family: var(--_mono);
  }
  input[type='checkbox'] {
    inline-size: 18px;
    block-size: 18px;
    margin: 3px 0;
  }
  .field-error {
    flex: 100%;
    color: var(--_danger);
  }
  .buttons {
    padding: 10px 18px;
    border-block-start: 1px solid var(--_border);
  }
`;
