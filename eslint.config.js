import css from '@eslint/css';
import js from '@eslint/js';
import es from 'eslint-plugin-es-x';
import globals from 'globals';
import { apiRule } from './scripts/lint/apis.js';
import { cssRule } from './scripts/lint/css.js';
import { htmlProcessor } from './scripts/lint/html.js';

const tv = { rules: { api: apiRule, css: cssRule } };
const within = (folders, ending) => folders.map((folder) => `${folder}/**/*.${ending}`);
const SHIPPED = ['appliance', 'examples'];
const PHONES_ONLY = ['appliance/web/pad', 'appliance/web/portal', 'appliance/web/admin'];

export default [
  { ignores: ['.venv/', '.cache/', 'build/', 'dist/', 'games/'] },
  { files: ['**/*.js', '**/*.mjs'], ...js.configs.recommended, languageOptions: { globals: globals.browser } },
  { files: ['*.js', 'scripts/**/*.js', '**/*.mjs'], languageOptions: { globals: globals.node } },
  { files: within(SHIPPED, 'html'), processor: htmlProcessor },
  { files: within(SHIPPED, 'css'), plugins: { css }, language: 'css/css' },

  // What a TV loads keeps to Chromium 68: ES2018, plus the later features that it had early.
  {
    files: within(SHIPPED, 'js'),
    plugins: { 'es-x': es, tv },
    rules: {
      ...es.configs['flat/restrict-to-es2018'].rules,
      'es-x/no-dynamic-import': 'off',
      'es-x/no-import-meta': 'off',
      'es-x/no-optional-catch-binding': 'off',
      'tv/api': 'error',
    },
  },
  { files: within(SHIPPED, 'css'), ignores: within(PHONES_ONLY, 'css'), plugins: { tv }, rules: { 'tv/css': 'error' } },
];
