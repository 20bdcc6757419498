import{Y as e,ft as t}from"./index-bhhhZJOD.js";var n=e(`
  query MissedDomains { domains { host url retired showsMissedCodes } }
`);function r(){let[{data:e,error:r},i]=t({query:n,requestPolicy:`cache-and-network`});return{domains:e?.domains.filter(({showsMissedCodes:e,retired:t})=>e&&!t),error:r,reload:i}}export{r as t};