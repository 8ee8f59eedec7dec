// Reads a Twee or Twine HTML file with Extwee, which shares no code with Skein.
// Usage: node extwee_driver.mjs EXTWEE_FOLDER FILE [--count]
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, file, option] = process.argv.slice(2);
const { parseTwee, parseTwine2HTML } = await import(pathToFileURL(`${folder}/index.js`));
console.info = console.warn = console.error;
const story = (file.endsWith(".html") ? parseTwine2HTML : parseTwee)(readFileSync(file, "utf8"));
const passages = story.passages.map(({ name, text, tags, metadata }) => ({ name, text, tags, metadata }));
const facts = { title: story.name, ifid: story.IFID, format: story.format, version: story.formatVersion };
const more = { start: story.start, colours: story.tagColors, script: story.storyJavaScript, style: story.storyStylesheet };
console.log(JSON.stringify(option === "--count" ? passages.length : { ...facts, ...more, passages }));
