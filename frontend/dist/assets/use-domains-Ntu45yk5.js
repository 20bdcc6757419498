import{i as e}from"./urql.es-DtdbfRtb.js";import{i as t}from"./index-nduEazH_.js";var n=t(`
  query Domains { domains { host url default retired used rootUrl notFoundUrl } }
`);function r(){let[{data:t}]=e({query:n,requestPolicy:`cache-and-network`});return t?.domains??[]}export{r as n,n as t};