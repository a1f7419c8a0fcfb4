// The list of scenarios, with this browser's drafts.

import { ignoreSecondClicks } from "./clicks.js";
import { listDrafts } from "./draft_list.js";
import { editorUrl, scenarioDrafts, subjectOf } from "./drafts.js";
import { _ } from "./words.js";

listDrafts(scenarioDrafts, (id, { title, text }) => ({
  name: title || (text.match(/^title = "(.*)"/m)?.[1] ?? _("A scenario")),
  summary: "",
  url: editorUrl(subjectOf(id), { draft: id }),
}));
ignoreSecondClicks(".button");
