import{m}from"../chunks/chunk-XQZ5ZMKT.js";import{a as t,ha as o}from"../chunks/chunk-VFVJ75CJ.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map
