import { css } from 'lit';

export * from '../../../markdown/extras/math.js';

/** With what Temml's markup needs where browsers' MathML falls short. No font is fetched. */
export const styles = [
  css`
    .math {
      position: relative;
    }
    .math.display {
      display: block;
      padding-block: 0.3em;
      overflow: auto hidden;
    }
    math {
      font-family: var(--wf-font-math, 'Cambria Math', 'STIX Two Math', 'Latin Modern Math', 'Noto Sans Math', math);
      font-size: 1.08em;
      overflow-wrap: normal;
    }
    .tml-left {
      text-align: left;
      text-align: -webkit-left;
    }
    .tml-right {
      text-align: right;
      text-align: -webkit-right;
    }
    .tml-jot mtd {
      padding-block: 0.7ex;
    }
    .tml-fbox {
      padding: 3pt;
      border: 1px solid;
    }
    @supports not (-moz-appearance: none) {
      .tml-overline {
        padding-top: 0.1em;
        border-top: 0.065em solid;
      }
      .tml-underline {
        padding-bottom: 0.1em;
        border-bottom: 0.065em solid;
      }
      menclose:has(> .tml-cancel) {
        background: linear-gradient(to top left, #0000 47%, currentColor 0 53%, #0000 0);
      }
    }
  `,
];
