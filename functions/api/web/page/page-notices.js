/** The notices that only the page has. */

import { addNotices } from "../shared/notices.js";

addNotices({
  "fix-refused": ["!", "No safe edit was found", ""],
  uneditable: ["✎", "This file cannot be edited here as it is", ""],
  "unreadable-file": ["✎", "That cannot be opened", ""],
  "no-choice": ["✎", "Nothing is chosen", ""],
  "no-rules": ["✎", "No rules were written", ""],
  unmet: ["✕", "What you asked for could not all be done", ""],
  unseen: [
    "?",
    "The site may have a file that we cannot see",
    "If the site has one, paste that here first, because a new file would replace its rules.",
  ],
  "not-live": [
    "✎",
    "Your new file is not live yet",
    "This browser keeps your new file until you drop the plan.",
  ],
  overruled: [
    "≠",
    "Your new file has arrived, but added lines change what it does",
    "The live check below lists them.",
  ],
  planned: [
    "✎",
    "You have a new file for this site",
    "This browser keeps your new file until you drop the plan.",
  ],
  arrived: ["✓", "Your new file is live", "The page shows the new state."],
  "arrived-changed": ["✓", "Your new file has arrived, with lines added", "The page shows the new state."],
  "site-changed": ["↻", "The site's file has changed", ""],
  unkept: ["!", "This browser will not keep your plan", "Download the file before you leave the page."],
  "other-file": [
    "↻",
    "Nothing was repaired",
    "This file is not the one that was checked, so its lines may have moved. Choose the repair again here.",
  ],
  "list-kept": [
    "☰",
    "That is a list of URLs",
    "Check a site, or paste a robots.txt, to test them against it.",
  ],
});
