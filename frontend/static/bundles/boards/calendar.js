import{r,s as o}from"../chunks/chunk-M2GKAFX7.js";var i=[...document.querySelectorAll("button")].filter(({dataset:t})=>t.setting),m=t=>t.dataset.setting,p=t=>o.get(m(t))===t.value;function e(){for(let t of i)t.setAttribute("aria-pressed",String(p(t)))}for(let t of i)t.addEventListener("click",()=>{o.set(m(t),p(t)?"usual":t.value),e()});e();r();
//# sourceMappingURL=calendar.js.map
