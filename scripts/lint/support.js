// Asks MDN's compatibility data about the browsers in package.json's browserslist.
import { createRequire } from 'node:module';
import browserslist from 'browserslist';

export const mdn = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** MDN's name for a browser, where it is not browserslist's. */
const MDN_NAMES = { ios_saf: 'safari_ios' };

/** MDN writes "≤79" for a release that it knows only roughly, and browserslist writes "16.6-16.7" for a range. */
const compareVersions = (a, b) => a.replace('≤', '').localeCompare(b, 'en', { numeric: true });

const oldestVersions = new Map();
for (const entry of browserslist()) {
  const [name, version] = entry.split(/[ -]/);
  const browser = MDN_NAMES[name] ?? name;
  const oldest = oldestVersions.get(browser);
  if (!oldest || compareVersions(version, oldest) < 0) oldestVersions.set(browser, version);
}

function covers(statement, version) {
  const { version_added: added, version_removed: removed, flags, prefix, alternative_name: otherName } = statement;
  if (!added || flags || prefix || otherName) return false;
  return compareVersions(added, version) <= 0 && (!removed || compareVersions(removed, version) > 0);
}

/** Reports `name` at `loc` if one of our browsers lacks `feature`, an entry in MDN's data, unless the rule allows it. */
export function checkSupport(context, loc, name, feature) {
  const support = feature?.__compat?.support;
  if (!support || context.options[0]?.allow.includes(name)) return;
  const lacking = [...oldestVersions]
    .filter(([browser, version]) => ![support[browser]].flat().some((statement) => covers(statement, version)))
    .map(([browser, version]) => `${mdn.browsers[browser].name} ${version}`);
  if (lacking.length) context.report({ loc, message: `${name} is missing from ${lacking.join(', ')}.` });
}

/** Both rules take `{ allow: [name] }`, with names as their messages give them. */
export const meta = {
  type: 'problem',
  schema: [{ type: 'object', properties: { allow: { type: 'array', items: { type: 'string' } } } }],
};
