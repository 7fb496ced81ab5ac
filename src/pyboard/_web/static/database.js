// @ts-check
// The browser's IndexedDB, with promises.

const STORE = "games";

/** @type {Promise<IDBDatabase> | null} */
let opening = null;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("pyboard", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
  const database = await resultOf(request);
  // A browser may close it, as when its data is cleared. The next transaction opens it again.
  database.onclose = database.onversionchange = () => {
    database.close();
    opening = null;
  };
  return database;
}

/**
 * No other tab can change the games while `work` runs. It ends once the changes are stored.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore) => Promise<T>} work It may wait only for `resultOf`.
 * @returns {Promise<T>}
 */
export async function transaction(mode, work) {
  const database = await (opening ??= open()).catch((error) => {
    opening = null;
    throw error;
  });
  const running = database.transaction(STORE, mode);
  const stored = new Promise((resolve, reject) => {
    running.oncomplete = resolve;
    running.onabort = () => reject(running.error);
  });
  return (await Promise.all([work(running.objectStore(STORE)), stored]))[0];
}
