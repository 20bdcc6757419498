import{i as e}from"./urql.es-BAZbkrun.js";import{i as t}from"./index-CLFrFelE.js";var n=t(`
  query Domains { domains { host url default retired used rootUrl notFoundUrl } }
`),r=t(`
  mutation AddDomain($host: String!) { payload: domainAdd(host: $host) { userErrors { field message } } }
`);function i(){let[{data:t}]=e({query:n,requestPolicy:`cache-and-network`});return t?.domains??[]}export{n,i as r,r as t};