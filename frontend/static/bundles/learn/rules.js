import{n as m}from"../chunks/chunk-6XP5YUUE.js";import{r as o,t}from"../chunks/chunk-APPO73P2.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map
