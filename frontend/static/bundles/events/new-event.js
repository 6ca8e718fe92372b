import{t,u as o}from"../chunks/chunk-AHIIXF54.js";var m=Intl.DateTimeFormat().resolvedOptions().timeZone;t(document,"[name=time_zone]").value=m;o(t(document,"[data-zone]"),m);
//# sourceMappingURL=new-event.js.map
