// The state of the page: the fields of state.py, as text.

class Store {
  // Without a server (`live` is false), the fields that need a new scene can't change.
  constructor(state, live) {
    this.state = { ...state };
    this.live = live;
    this.listeners = [];
  }

  set(changes) {
    const changed = Object.keys(changes).filter((name) => String(changes[name]) !== this.state[name]);
    for (const name of changed) this.state[name] = String(changes[name]);
    for (const [names, listener] of this.listeners) {
      if (changed.some((name) => !names || names.includes(name))) listener();
    }
  }

  // `names` may be null, for every field.
  watch(names, listener) {
    this.listeners.push([names, listener]);
  }

  follow(names, listener) {
    this.watch(names, listener);
    listener();
  }

  number(name) {
    return Number(this.state[name].replace(/inf$/, "Infinity"));
  }

  isOn(name) {
    return this.state[name] === "on";
  }

  pick(names) {
    return Object.fromEntries(names.map((name) => [name, this.state[name]]));
  }

  pin(place) {
    if (this.live) this.set({ token: place.join(",") });
  }
}
