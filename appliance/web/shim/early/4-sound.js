// Under the menu the game is silent, and its CSS animations stand still.
/* global shim */

if (shim.tag) {
  /** @type {Set<AudioContext>} */
  const contexts = new Set();
  /** @type {Set<HTMLMediaElement>} `new Audio()` is in no document, so it has to be noted as it plays */
  const playing = new Set();
  /** @type {(() => Promise<void>)[]} */
  let silenced = [];

  window.AudioContext = new Proxy(AudioContext, {
    construct(Native, args, target) {
      for (const old of contexts) if (old.state === 'closed') contexts.delete(old);
      const context = Reflect.construct(Native, args, target);
      contexts.add(context);
      return context;
    },
  });

  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    for (const old of playing) if (old.paused) playing.delete(old);
    playing.add(this);
    return play.call(this);
  };

  const still = document.createElement('style');
  still.textContent = '*, ::before, ::after { animation-play-state: paused !important; }';

  shim.onPause.push((paused) => {
    if (!paused) {
      still.remove();
      for (const resume of silenced) resume().catch(() => {}); // the browser may want a real press first
      silenced = [];
      return;
    }
    document.documentElement.append(still);
    for (const context of contexts) {
      if (context.state !== 'running') continue;
      context.suspend();
      silenced.push(() => context.resume());
    }
    const inPage = /** @type {NodeListOf<HTMLMediaElement>} */ (document.querySelectorAll('audio, video'));
    for (const media of [...playing, ...inPage]) {
      if (media.paused) continue;
      media.pause();
      silenced.push(() => media.play());
    }
  });
}
