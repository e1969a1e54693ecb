// Works a queue from the keyboard. No letter decides anything: it only chooses a button, which Enter then presses.
{
  const cards = [...document.querySelectorAll("#changelist-form article.rf-card")];
  const PLACE = `recoverflow.queue.${location.pathname}`;
  // Letters closer together than this are a word, typed by someone who thinks that they are in a box.
  const WORD_MS = 1000;
  const acts = (card, ...slugs) =>
    card.querySelectorAll(slugs.map((slug) => `[formaction*="/do/${slug}/"], [href*="/do/${slug}/"]`).join());
  const nameOf = (card) => card?.querySelector("h2 a")?.pathname;
  let current, chosen, strayAt = -Infinity;

  const mark = (card) => {
    current?.classList.remove("rf-current");
    current = card;
    card.classList.add("rf-current");
  };
  const go = (card, scroll = true) => {
    if (!card) return;
    mark(card);
    card.focus({ preventScroll: true });
    if (scroll) card.scrollIntoView({ block: "nearest" });
  };
  const choose = (button) => {
    button?.focus();
    chosen = button;
    button?.classList.add("rf-chosen");
  };
  const suggestion = (n) => () => choose(current.querySelectorAll(".rf-offer")[n]?.querySelector("button"));
  const KEYS = {
    j: () => go(cards[cards.indexOf(current) + 1]),
    k: () => go(cards[cards.indexOf(current) - 1]),
    a: () => choose(acts(current, "accept", "approve")[0]),
    1: suggestion(0),
    2: suggestion(1),
    3: suggestion(2),
    r: () => choose(acts(current, "reject")[0]),
    e: () => choose(acts(current, "split", "revise")[0]),
    s: () => choose(acts(current, "set-aside")[0]),
    o: () => current.querySelector("h2 a")?.click(),
  };

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const ticking = target.matches("#changelist-form [type=checkbox]");
    // In a tick box a browser takes Enter for the form's first button.
    if (key === "Enter" && ticking) return event.preventDefault();
    const typing = !ticking && (target.matches("input, textarea, select") || target.isContentEditable);
    const searching = document.getElementById("search-input-command")?.offsetParent;
    if (!current || typing || searching || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (chosen && !["Enter", "Tab"].includes(key)) {
      event.preventDefault();
      // A letter straight after a choice is part of a word, unless it moves on.
      if (key.length === 1 && !"jk".includes(key)) strayAt = event.timeStamp;
      go(current, false);
    }
    if (key.length > 1) return;
    if (!Object.hasOwn(KEYS, key) || event.timeStamp - strayAt < WORD_MS) strayAt = event.timeStamp;
    else if (!event.repeat || "jk".includes(key)) KEYS[key]();
  });

  for (const [index, card] of cards.entries()) {
    card.tabIndex = -1;
    card.addEventListener("focusin", () => mark(card));
    card.addEventListener("focusout", () => {
      chosen?.classList.remove("rf-chosen");
      chosen = null;
    });
    card.addEventListener("click", ({ target }) => {
      const place = { index, left: nameOf(card), next: nameOf(cards[index + 1]), pressed: !!target.closest("button") };
      if (target.closest("a, button")) sessionStorage.setItem(PLACE, JSON.stringify(place));
    });
  }

  const place = JSON.parse(sessionStorage.getItem(PLACE));
  sessionStorage.removeItem(PLACE);
  const named = (name) => cards.find((card) => name && nameOf(card) === name);
  if (!place) go(cards[0], false);
  // A card that outlived its button was refused, and the reason is at the top of the page.
  else if (named(place.left)) go(named(place.left), !place.pressed);
  else go(named(place.next) ?? cards[Math.min(place.index, cards.length - 1)]);
}
