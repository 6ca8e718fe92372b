import{a as t,b as o}from"../chunks/chunk-UE5QP35J.js";var m=Intl.DateTimeFormat().resolvedOptions().timeZone;t(document,"[name=time_zone]").value=m;o(t(document,"[data-zone]"),m);
//# sourceMappingURL=new-event.js.map
