// Requests to the box. The token stays in this tab and travels in a header: a cookie would reach the games.

export const CANCELLED = -1;

export class Refusal extends Error {
  /** @param {number} status 0 if the box did not answer @param {{ error?: string, key?: string }} body */
  constructor(status, body) {
    super(body.error || (status ? `The box answered with error ${status}.` : 'The box does not answer. Are you still on its Wi-Fi?'));
    this.status = status;
    this.key = body.key;
  }
}

export const session = {
  onEnd() {},
  /** It serves covers and faces. */
  mainOrigin: '',
  get token() {
    return sessionStorage.getItem('token') || '';
  },
  set token(token) {
    sessionStorage.setItem('token', token);
  },
};

export const authorization = () => ({ Authorization: `Bearer ${session.token}` });

/** @param {string} path */
export const onMainOrigin = (path) => session.mainOrigin + path;

/**
 * XMLHttpRequest, since fetch cannot tell how much of a body it has sent.
 * @param {string} method
 * @param {string} path
 * @param {Blob | string | null} body
 * @param {(request: XMLHttpRequest) => void} prepare
 * @returns {Promise<any>}
 */
export function send(method, path, body, prepare) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, path);
    request.responseType = 'json';
    request.setRequestHeader('Authorization', authorization().Authorization);
    prepare(request);
    request.onabort = () => reject(new Refusal(CANCELLED, { error: 'Cancelled. Nothing was changed.' }));
    request.onloadend = () => {
      if (request.status === 401) session.onEnd();
      if (request.status === 200) resolve(request.response);
      else reject(new Refusal(request.status, request.response || {}));
    };
    request.send(body);
  });
}

/** @param {string} method @param {string} path @param {object} [value] */
export function ask(method, path, value) {
  return send(method, `/api/${path}`, value ? JSON.stringify(value) : null, (request) => {
    request.timeout = 150000;
    request.setRequestHeader('Content-Type', 'application/json');
  });
}
