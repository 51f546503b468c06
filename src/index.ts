export { WfMarkdown } from './elements/markdown/markdown.js';
