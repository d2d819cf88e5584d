// The code editor, which is Ace.

import { loadScript } from "../../shared/dom.js";
import { Help } from "./help.js";
import { ruleMode } from "./highlighting.js";
import { call } from "../../shared/client.js";

export async function openEditor(element, text, onChange) {
  const [vocabulary] = await Promise.all([call("GET", "/api/workbench/vocabulary"), loadAce()]);
  return new Editor(element, text, vocabulary, onChange);
}

let loading;
export const loadAce = () => (loading ??= loadScripts());

async function loadScripts() {
  await loadScript("libraries/ace/ace.js");
  ace.config.set("basePath", "libraries/ace");
  await Promise.all(["mode-yaml", "ext-language_tools"].map((name) => loadScript(`libraries/ace/${name}.js`)));
}

class Editor {
  /** The names that the rules declare, to complete as one types. */
  names = [];
  #markers = [];
  #findings = [];
  #examples = [];

  constructor(element, text, vocabulary, onChange) {
    const help = new Help(vocabulary);
    const getCompletions = (_editor, session, position, _prefix, give) =>
      give(null, [...help.keysAt(session, position), ...help.inCode, ...this.names.map((value) => ({ value }))]);
    this.ace = ace.edit(element, {
      useWorker: false,
      newLineMode: "unix",
      tabSize: 2,
      useSoftTabs: true,
      wrap: true,
      showPrintMargin: false,
      showFoldWidgets: false,
      enableKeyboardAccessibility: true,
      textInputAriaLabel: "Rule file",
      enableBasicAutocompletion: [{ getCompletions }],
    });
    this.ace.renderer.setScrollMargin(10, 10);
    help.showOnHover(this.ace);
    this.session = this.ace.session;
    this.session.setMode(ruleMode(vocabulary));
    this.session.setValue(text);
    this.session.on("change", onChange);
    new ResizeObserver(() => this.ace.resize()).observe(element);
  }

  get text() {
    return this.session.getValue();
  }

  /** As an edit, so that it can be undone. */
  set text(text) {
    const place = this.ace.getCursorPosition();
    this.ace.setValue(text, -1);
    this.ace.moveCursorToPosition(place);
  }

  /** Puts whole lines after the first `row` lines. */
  insert(row, lines) {
    this.session.getDocument().insertFullLines(row, lines);
    this.goTo({ line: row + lines.length, column: lines.at(-1).length + 1 });
  }

  goTo({ line, column = 1 }) {
    this.ace.gotoLine(line, this.#offset(line, column - 1));
    this.ace.focus();
  }

  /** Scrolls to a line, and leaves the focus where it is. */
  reveal(line) {
    this.ace.scrollToLine(line - 1, true);
  }

  markFindings(findings) {
    this.#findings = findings;
    this.#draw();
  }

  /** Each has `line`, `passed` and `failures`. */
  markExamples(examples) {
    this.#examples.forEach(({ line }) => this.session.removeGutterDecoration(line - 1, "passed"));
    this.#examples = examples;
    examples.forEach(({ line, passed }) => passed && this.session.addGutterDecoration(line - 1, "passed"));
    this.#draw();
  }

  #draw() {
    const findings = [...this.#findings, ...this.#examples.flatMap((example) => example.failures)];
    this.#markers.forEach((marker) => this.session.removeMarker(marker));
    this.#markers = findings.map(({ line, column, length, severity }) => {
      const [start, end] = [column - 1, column - 1 + length].map((count) => this.#offset(line, count));
      const range = new ace.Range(line - 1, start, line - 1, Math.max(end, start + 1));
      return this.session.addMarker(range, `mark ${severity}`, "text");
    });
    const notes = findings.map(({ line, message, hint, severity }) => ({
      row: line - 1,
      text: [message, hint].filter(Boolean).join("\n"),
      type: severity,
    }));
    this.session.setAnnotations(notes);
  }

  /** Findings count characters, and an emoji is two to Ace. */
  #offset(line, characters) {
    return [...this.session.getLine(line - 1)].slice(0, characters).join("").length;
  }
}
