export { WfConsole } from './console.js';
export * from '../index.js';

export type { ConsoleLabels } from './i18n/labels.js';
export type { HostPanel } from './panels/catalog.js';
