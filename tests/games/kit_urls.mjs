// Lets Node find the kit at the URL that the server gives it: `node --import ./kit_urls.mjs`.
import { registerHooks } from 'node:module';

const KIT = new URL('../../appliance/games/_kit/', import.meta.url).href;

registerHooks({ resolve: (specifier, context, next) => next(specifier.replace(/^\/joinstick\/kit\//, KIT), context) });
