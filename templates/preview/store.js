// What the browser keeps across a reload. Every call may fail, since a browser may refuse to keep anything.

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/**
 * Does `use` in one transaction, and gives its request's result once that is safely stored.
 * @template T
 * @param {"games" | "notes"} name
 * @param {(store: IDBObjectStore) => IDBRequest<T>} use
 * @returns {Promise<T>}
 */
async function within(name, use) {
  const database = await (opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("hexpress", 1);
    request.onupgradeneeded = () => ["games", "notes"].forEach((store) => request.result.createObjectStore(store));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  }));
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(name, "readwrite");
    const request = use(transaction.objectStore(name));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @typedef {object} KeptGame A scenario that is being edited in the single file.
 * @property {string} id
 * @property {string} title
 * @property {number} saved When, in milliseconds since 1970.
 * @property {import("./types.js").Parcel} zip
 */

export const games = {
  /** @returns {Promise<KeptGame[]>} The latest first. */
  all: async () => (await within("games", (store) => store.getAll())).sort((one, other) => other.saved - one.saved),

  /** @param {string} id */
  remove: (id) => within("games", (store) => store.delete(id)),

  /**
   * Keeps `game`. If another window has saved it since the time `seen`, both are kept, and this one gets a new id.
   * @param {KeptGame} game
   * @param {number} seen
   */
  put: (game, seen) =>
    within("games", (store) => {
      const request = store.get(game.id);
      request.onsuccess = () => {
        if (request.result && request.result.saved !== seen) game.id = freshId();
        store.put(game, game.id);
      };
      return request;
    }),
};

/** Small things, such as the paper last chosen or a game in progress. */
export const notes = {
  /**
   * @param {string} key
   * @returns {Promise<unknown>}
   */
  get: (key) => within("notes", (store) => store.get(key)),

  /**
   * @param {string} key
   * @param {unknown} value
   */
  put: (key, value) => within("notes", (store) => store.put(value, key)),
};

/** @returns {string} */
export function freshId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/**
 * What this window alone remembers across a reload, such as its tab and its zoom. Nothing is lost if it cannot.
 * @param {string} key
 * @param {unknown} [value] What to remember; leave it out to read.
 * @returns {unknown}
 */
export function recall(key, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(`hexpress ${key}`, JSON.stringify(value));
    return JSON.parse(sessionStorage.getItem(`hexpress ${key}`) ?? "null");
  } catch {
    return null;
  }
}
