// The review: a list of segments to read, correct and confirm. The report and the server's page
// both draw it, and differ only in their `host`:
//
//   name                      under which the browser keeps the reviewer's place and corrections
//   order                     "doubt" or "document", at first
//   save(segment, correction) resolves to the segment's new facts; its error may hold those of a `rival`
//   links(segment)            resolves to its alignment
//   offline, plain            optional: the browser is the only store; a short text needs no filters
//   saved, alternatives, addTerm   optional

import { correctionOf, Corrections } from "./corrections.js";
import { button, element, figure } from "./dom.js";
import { Filters } from "./filters.js";
import { drawKeys, onKey } from "./keys.js";
import { Row, SETTLE_MILLISECONDS } from "./row.js";
import { local, session } from "./storage.js";
import { describeWords, drawTotals } from "./totals.js";

const PAGE_SIZE = 100;
const FEW = 10;

// The facts come in a short form, which is filled in here.
function segmentsOf({ segments, entries }) {
  segments.forEach((segment, number) => {
    segment.number = number;
    segment.terms = segment.terms.map((use) => ({ ...entries[use.entry], ...use }));
    segment.source_runs ??= [segment.source];
    segment.target_runs ??= [segment.translation];
  });
  return segments;
}

export class Review {
  #rows = [];
  #listed = [];
  #page = 0;
  #current; // the reviewer's place: a segment, which need not be listed
  #stop = new AbortController();

  constructor(root, facts, host) {
    const segments = segmentsOf(facts);
    Object.assign(this, { root, facts, host, files: [...new Set(segments.map((segment) => segment.file))] });
    const view = session.get(`${host.name}:view`);
    this.#current = segments[view?.current];
    this.corrections = new Corrections(host, (segment, news) => this.#answered(segment, news));
    this.filters = new Filters(segments, this.files, view?.filters ?? { order: host.order }, () => this.#refilter());
    this.#build();
    const resumed = this.corrections.resume(segments);
    // Offline, the corrections decide what is listed, and come at once.
    if (resumed && host.offline) this.saved().then(() => this.#start());
    else this.#start(), this.saved().catch(() => {});
  }

  saved() {
    return this.corrections.saved();
  }

  close() {
    this.#stop.abort();
    this.root.replaceChildren();
  }

  // Take the findings of a new verification, for the segments that are not edited since.
  update(facts) {
    for (const { number, translation, findings, terms, passed_over, links } of segmentsOf(facts)) {
      const segment = this.facts.segments[number];
      if (segment?.translation === translation) this.#answered(segment, { findings, terms, passed_over, links });
    }
  }

  say(text) {
    this.announcer.textContent = text;
  }

  search() {
    this.filters.controls.search.focus();
    this.filters.controls.search.select();
  }

  move(step, edit) {
    const at = this.#listed.indexOf(this.#current);
    this.#goTo(this.#listed[at < 0 ? this.#page * PAGE_SIZE : at + step], edit);
  }

  editNextOpen() {
    const at = this.#listed.indexOf(this.#current);
    const after = [...this.#listed.slice(at + 1), ...this.#listed.slice(0, at)];
    const next = after.find((segment) => !correctionOf(segment).confirmed);
    if (next) this.#goTo(next, true);
    else this.say("All segments in this list are confirmed.");
  }

  #build() {
    const { root, facts, host } = this;
    const mark = (name) => element("mark", { className: name }, name);
    const turn = (step) => () => this.#goTo(this.#listed[(this.#page + step) * PAGE_SIZE]);
    this.totals = element("ul", { id: "totals" });
    this.count = element("span", { id: "count", role: "status" });
    this.announcer = element("p", { className: "unseen", role: "status" });
    this.list = element("div", { id: "segments", className: "screen", translate: false });
    this.printed = element("div", { id: "printed" });
    this.pages = element("nav", { id: "pages", className: "screen", ariaLabel: "Pages" },
      button("Previous", turn(-1), { id: "previous" }), element("span"), button("Next", turn(1), { id: "next" }));
    this.filters.node.hidden = Boolean(host.plain) && facts.segments.length <= FEW;
    const legend = element("span", {}, mark("term"), " ", mark("error"), " ", mark("warning"));
    root.replaceChildren(
      this.totals, element("p", { id: "words", className: "note" }, describeWords(facts.summary)), this.filters.node,
      element("div", { className: "help" }, this.count, legend, drawKeys(host)),
      this.list, this.printed, this.pages, this.announcer);

    const on = (target, type, listener) => target.addEventListener(type, listener, { signal: this.#stop.signal });
    const rowOf = (node) => this.#rows.find((row) => row.node.contains(node));
    on(document, "keydown", (event) => onKey(event, this, rowOf(event.target)));
    on(document, "selectionchange", () => rowOf(getSelection().anchorNode)?.noteSelection());
    on(this.list, "focusin", (event) => this.#setPlace(rowOf(event.target).segment));
    on(document, "scrollend", () => this.#followScrolling());
    on(window, "beforeprint", () => this.#drawForPrint(true));
    on(window, "afterprint", () => this.#drawForPrint(false));
    on(matchMedia("print"), "change", (event) => this.#drawForPrint(event.matches));
    if (host.offline) local.watch((key) => this.#followOtherTab(key), this.#stop.signal);
    on(window, "beforeunload", (event) => {
      if (this.corrections.atRisk && (host.offline || this.corrections.unsaved)) event.preventDefault();
    });
  }

  // Whichever tab of a report is saved, it must have the corrections of all.
  #followOtherTab(key) {
    const segment = this.corrections.takeUp(this.facts.segments, key);
    this.#rowOf(segment)?.fill(segment.unsaved.runs);
    this.saved();
  }

  #start() {
    history.scrollRestoration = "manual";
    this.totals.replaceChildren(...drawTotals(this.facts.segments));
    this.#refilter();
  }

  #refilter() {
    const { segments } = this.facts;
    const { description } = this.filters;
    this.#listed = this.filters.apply();
    const share = `${figure(this.#listed.length)} of ${figure(segments.length)} segments`;
    this.count.textContent = description ? `${share}: ${description}` : share;
    const at = this.#listed.indexOf(this.#current);
    this.#showPage(Math.floor(Math.max(at, 0) / PAGE_SIZE));
    this.#setPlace(this.#current);
    // Where the filters scroll with the page, the user must go on seeing them.
    const isFiltering = this.filters.node.contains(document.activeElement);
    if (isFiltering && getComputedStyle(this.filters.node).position !== "sticky") return;
    const row = this.#rowOf(this.#current) ?? (isFiltering && this.#rows[0]);
    if (row && !this.#isInView(row)) row.node.scrollIntoView({ block: at < 0 ? "start" : "center" });
  }

  #showPage(page) {
    const count = Math.ceil(this.#listed.length / PAGE_SIZE);
    const [previous, label, next] = this.pages.children;
    this.#page = page;
    this.#rows = this.#listed.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((segment) => new Row(segment, this));
    this.list.replaceChildren(...(count ? this.#rows.map((row) => row.node) : ["No segment to show."]));
    this.pages.hidden = count < 2;
    label.textContent = `Page ${page + 1} of ${count}`;
    [previous.disabled, next.disabled] = [page === 0, page + 1 >= count];
  }

  // All that are listed, on whatever page.
  #drawForPrint(isWanted) {
    if (!isWanted) this.printed.replaceChildren();
    else if (!this.printed.firstChild) for (const one of this.#listed) this.printed.append(new Row(one, this, true).node);
  }

  #rowOf(segment) {
    return this.#rows.find((row) => row.segment === segment);
  }

  #goTo(segment, edit) {
    if (!segment) return;
    if (!this.#rowOf(segment)) this.#showPage(Math.floor(this.#listed.indexOf(segment) / PAGE_SIZE));
    const { node, field } = this.#rowOf(segment);
    (edit ? field : node).focus({ preventScroll: true });
    this.#setPlace(segment);
    node.scrollIntoView({ block: "nearest" });
  }

  #setPlace(segment) {
    this.#current = segment;
    for (const row of this.#rows) row.node.classList.toggle("current", row.segment === segment);
    session.set(`${this.host.name}:view`, { current: segment?.number, filters: this.filters.values });
  }

  #isInView({ node }) {
    const { top, bottom } = node.getBoundingClientRect();
    return bottom > Math.max(this.filters.node.getBoundingClientRect().bottom, 0) + 20 && top < innerHeight;
  }

  // A reader who only scrolls has a place too. What a search scrolls to is not yet that place.
  #followScrolling() {
    const row = this.#rowOf(this.#current);
    const isInList = this.list.getBoundingClientRect().top < 0;
    if (!isInList || this.filters.values.search || (row && this.#isInView(row))) return;
    const shown = this.#rows.filter((one) => this.#isInView(one));
    if (shown.length) this.#setPlace(shown[shown.length >> 1].segment);
  }

  #answered(segment, news) {
    if (this.#stop.signal.aborted) return;
    const wasConfirmed = Boolean(segment.confirmed);
    // The match stays the draft's, whose codes are placed.
    if (news) Object.assign(segment, news, { match: segment.match });
    segment.searchText = segment.facets = undefined;
    this.#rowOf(segment)?.draw();
    this.confirmationsChanged ||= wasConfirmed !== Boolean(segment.confirmed);
    clearTimeout(this.recounting);
    this.recounting = setTimeout(() => {
      if (this.#stop.signal.aborted) return;
      this.totals.replaceChildren(...drawTotals(this.facts.segments));
      this.filters.apply(this.#listed);
      this.host.saved?.(this.confirmationsChanged);
      this.confirmationsChanged = false;
    }, SETTLE_MILLISECONDS);
  }
}
