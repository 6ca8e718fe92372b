import{a as r}from"../chunks/chunk-N75S3562.js";import{a as o}from"../chunks/chunk-SAFPPBPK.js";import"../chunks/chunk-OWHYAYFY.js";o();r();
//# sourceMappingURL=leaderboard.js.map
