// Lets Node find the kit at the URL that the server gives it: `node --import ./kit_urls.mjs`.
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

const KIT = new URL('../../appliance/games/_kit/', import.meta.url).href;

export const resolve = (specifier, context, next) => next(specifier.replace(/^\/joinstick\/kit\//, KIT), context);

if (isMainThread) register(import.meta.url);
