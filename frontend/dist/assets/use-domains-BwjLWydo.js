import{i as e}from"./urql.es-D36iDjm6.js";import{i as t}from"./index-LpiOhsYX.js";var n=t(`
  query Domains { domains { host url default retired used rootUrl notFoundUrl } }
`);function r(){let[{data:t}]=e({query:n,requestPolicy:`cache-and-network`});return t?.domains??[]}export{r as n,n as t};