/** Where the page runs. The service serves it as it is. The static site's own script runs first, and sets `host.site`. */

/**
 * @typedef {object} Site
 * @property {() => Promise<boolean>} start Takes the place of signing in, and resolves once the engine answers.
 * @property {(path: string, init: RequestInit) => Promise<Response>} fetch
 * @property {() => Child} starting What the page shows until then.
 * @property {() => Child} menu
 * @property {() => Child} standing
 * @property {() => Child} welcome
 */

export const host = { site: /** @type {Site | null} */ (null) };
