import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';

async function englishEntries() {
  const modules = await Promise.all(readdirSync('src/i18n/en').map((file) => import(`../../src/i18n/en/${file}`)));
  return modules.flatMap(Object.values).flatMap(Object.entries);
}

const labelsOf = async (language) => (await import(`../../src/i18n/locales/${language}.ts`)).labels;

test('a key is in one English table only', async () => {
  const keys = (await englishEntries()).map(([key]) => key);
  assert.deepEqual(
    keys.filter((key, i) => keys.indexOf(key) !== i),
    [],
  );
});

for (const language of ['ar', 'es', 'ja', 'zh']) {
  test(`${language} has every string, and shows every value that English does`, async () => {
    const [english, labels] = await Promise.all([englishEntries(), labelsOf(language)]);
    assert.deepEqual(Object.keys(labels).sort(), english.map(([key]) => key).sort());
    const valuesIn = (label) => (typeof label === 'string' ? null : label('<1>', '<2>', '<3>').match(/<\d>/g)?.sort());
    for (const [key, label] of english) assert.deepEqual(valuesIn(labels[key]), valuesIn(label), key);
  });
}

test('counts take the plural form that the language gives them', async () => {
  const count = async (language, values) => {
    const { tokens } = await labelsOf(language);
    return values.map((value) => tokens(`${value}`, value));
  };
  assert.deepEqual(await count('es', [1, 2]), ['1 token', '2 tokens']);
  assert.deepEqual(await count('ar', [1, 2, 5, 11, 100]), ['رمز واحد', 'رمزان', '5 رموز', '11 رمزًا', '100 رمز']);
});
