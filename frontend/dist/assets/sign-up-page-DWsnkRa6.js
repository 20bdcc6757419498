import{F as e,O as t,c as n,k as r,n as i,u as a}from"./index-Bwg4-8md.js";import{a as o,i as s,n as c,r as l,t as u}from"./credentials-form-DtrJczbm.js";import{r as d}from"./urql.es-qiGTgQF7.js";import{r as f}from"./text-field-D72h9ITS.js";var p=e(),m=i(`
  mutation SignUp($input: SignUpInput!) {
    signUp(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`),h={"first-run":`Linnet is running. Create an account to shorten your first link.`,open:`Short links that last, with live click counts.`,invited:`You are invited. Choose a username and a password.`};function g({instance:e,invitation:t,onSignedIn:i}){let[,o]=d(m),g=n(e,t),_=s[g],v=p.jsxs(p.Fragment,{children:[`Already have an account?`,` `,p.jsx(r,{to:`/sign-in`,search:!0,className:`text-link`,children:`Sign in`})]});return p.jsx(l,{title:g===`first-run`?`Welcome to Linnet`:`Create an account`,description:h[g],footer:v,children:_?p.jsx(f,{children:_}):p.jsx(u,{action:`Create account`,newAccount:!0,onSubmit:async function(e){let{data:n,error:r}=await o({input:{...e,invitation:t}});if(!n?.signUp.user)return a(c,n?.signUp.userErrors,r);await i()}})})}var _=t(`/guest/sign-up`);function v(){let{instance:e}=_.useRouteContext(),{invitation:t}=_.useSearch();return p.jsx(g,{instance:e,invitation:t,onSignedIn:o()})}export{v as SignUpPage};