import { immutableJSONPatch, type JSONPatchDocument } from 'immutable-json-patch';

/** The agent's state after these patches. As in the reference client, one that does not apply is left out. */
export const applyPatches = (initialState: unknown, patches: readonly unknown[]): unknown =>
  patches.reduce((state, patch) => {
    try {
      return immutableJSONPatch(state, patch as JSONPatchDocument);
    } catch (error) {
      console.warn('A STATE_DELTA does not fit the state.', error);
      return state;
    }
  }, initialState);
