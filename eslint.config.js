import js from '@eslint/js';
import compat from 'eslint-plugin-compat';
import es from 'eslint-plugin-es-x';
import globals from 'globals';

export default [
  { ignores: ['.venv/', '.cache/', 'build/', 'dist/', 'games/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ['*.js', '**/*.mjs'], languageOptions: { globals: globals.node } },
  {
    // What a TV loads keeps to Chromium 68: ES2018, plus the three later features that it had early.
    files: ['appliance/**/*.js'],
    plugins: { 'es-x': es, compat },
    settings: { browsers: ['chrome 68'], lintAllEsApis: true },
    rules: {
      ...es.configs['flat/restrict-to-es2018'].rules,
      'es-x/no-dynamic-import': 'off',
      'es-x/no-import-meta': 'off',
      'es-x/no-optional-catch-binding': 'off',
      'compat/compat': 'error',
    },
  },
];
