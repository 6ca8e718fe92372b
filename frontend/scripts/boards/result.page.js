import { offerShare, resultIn } from "../lib/share.js";

const result = resultIn(document);
if (result) offerShare(document, result);
