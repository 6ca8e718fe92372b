import{m}from"../chunks/chunk-KCYVNIDV.js";import{a as t,ha as o}from"../chunks/chunk-X2YKUTJR.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map
