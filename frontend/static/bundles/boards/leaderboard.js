import{a as r}from"../chunks/chunk-F523CPQU.js";import{a as o}from"../chunks/chunk-ZPV6X2T6.js";import"../chunks/chunk-GWBAGMIH.js";o();r();
//# sourceMappingURL=leaderboard.js.map
