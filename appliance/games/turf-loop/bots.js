/** Bots run modest rectangles from the edge of their turf, and cut a line only when it is right beside them. */

/** @typedef {import('./rules.js').Point} Point */
/** @typedef {import('./rules.js').Runner} Runner */
/** @typedef {import('./rules.js').Turf} Turf */

/** The corners that each bot still has to visit. @type {WeakMap<Runner, Point[]>} */
const routes = new WeakMap();

/** The nearest square that passes a test. @param {Runner} runner @param {Turf} turf @param {(square: number) => boolean} wanted */
function nearest(runner, { land, match }, wanted) {
  let best = { distance: Infinity, x: runner.x, y: runner.y };
  for (let square = 0; square < land.owners.length; square++) {
    if (!wanted(square)) continue;
    const [x, y] = [square % land.columns, Math.floor(square / land.columns)];
    const distance = Math.abs(x - runner.x) + Math.abs(y - runner.y) + match.random.next();
    if (distance < best.distance) best = { distance, x, y };
  }
  return best;
}

/** @param {Runner} runner @param {Turf} turf @returns {Point[]} */
function plan(runner, turf) {
  const { land, match } = turf;
  if (runner.line.length) return [nearest(runner, turf, (square) => land.owners[square] === runner)];
  const start = nearest(runner, turf, (square) => land.owners[square] !== runner && !land.homes[square]);
  const reach = (/** @type {number} */ from, /** @type {number} */ way, /** @type {number} */ size) => {
    const length = Math.round(match.random.between(3, 7)) * (Math.sign(way) || match.random.pick([-1, 1]));
    return Math.max(0, Math.min(size - 1, from + length));
  };
  const x = reach(start.x, start.x - runner.x, land.columns);
  const y = reach(start.y, start.y - runner.y, land.rows);
  const corners = [{ x, y: start.y }, { x, y }, { x: start.x, y }];
  return [start, ...(start.x === runner.x ? corners.reverse() : corners)];
}

/** Sets the runner's input for its next step. @param {Runner} runner @param {Turf} turf */
export function steer(runner, turf) {
  const { land, match } = turf;
  let route = routes.get(runner) || [];
  if (runner.x === runner.home.x && runner.y === runner.home.y) route = [];
  if (route.length && route[0].x === runner.x && route[0].y === runner.y) route.shift();
  if (!route.length) route = plan(runner, turf);
  routes.set(runner, route);
  let x = Math.sign(route[0].x - runner.x);
  let y = x ? 0 : Math.sign(route[0].y - runner.y);
  for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
    const line = land.lines[land.square(runner.x + dx, runner.y + dy)];
    if (line && line !== runner && match.phase === 'play') [x, y] = [dx, dy];
  }
  runner.player.input = { x, y, buttons: {}, pressed: {} };
}
