// Where a person is in a view. It is kept in the browser's history, so that Back returns to it.

/** @typedef {{rows?: number, scrollTop?: number, picked?: {id: string, name: string}[]}} Place */

export const place = {
  /** @returns {Place} */
  get: () => history.state ?? {},
  /** @param {Place} changes */
  set: (changes) => history.replaceState({ ...history.state, ...changes }, ''),

  /** What follows the `?` of the address, which a bookmark keeps too. */
  query: () => new URLSearchParams(location.hash.split('?')[1]),
  /** An empty value is left out. @param {Record<string, string>} changes */
  setQuery(changes) {
    const query = place.query();
    for (const [name, value] of Object.entries(changes)) {
      if (value) query.set(name, value);
      else query.delete(name);
    }
    const [view] = location.hash.split('?');
    history.replaceState(history.state, '', query.size ? `${view}?${query}` : view);
  },
};
