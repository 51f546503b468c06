import '../approval-card/approval-card.js';
import '../attachments/chips.js';
import '../attachments/tray.js';
import '../diff/diff.js';
import '../tool-card/tool-card.js';
