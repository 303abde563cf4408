// Takes the reader of a fault to its line.
"use strict";

function selectLine(textarea, line) {
  const lines = textarea.value.split("\n");
  const start = lines.slice(0, (line ?? 1) - 1).reduce((sum, each) => sum + each.length + 1, 0);
  textarea.focus();
  textarea.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  textarea.scrollTop = (textarea.scrollHeight * ((line ?? 1) - 5)) / lines.length;
}
