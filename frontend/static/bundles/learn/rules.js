import{m}from"../chunks/chunk-KYA3NDKM.js";import{a as t,ha as o}from"../chunks/chunk-A6Z6NWLG.js";var r=JSON.parse(t(document,"#opening").textContent??"");new m(t(document,"[data-table]")).show(r,{animate:!1});o();
//# sourceMappingURL=rules.js.map
