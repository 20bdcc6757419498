import{G as e,K as t,S as n,h as r,n as i,tt as a}from"./index-CEnD0Ma8.js";import{i as o,n as s,r as c,t as l}from"./credentials-form-CY_BELHK.js";import{r as u}from"./urql.es-BA8xIZd7.js";import{t as d}from"./notice-B5pi8hhc.js";import{t as f}from"./auth-card-CvnipS89.js";var p=a(),m=i(`
  mutation SignUp($input: SignUpInput!) {
    signUp(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`),h={"first-run":`Linnet is running. Create an account to shorten your first link.`,open:`Short links that last, with live click counts.`,invited:`You are invited. Choose a username and a password.`};function g({instance:e,invitation:i,onSignedIn:a}){let[,o]=u(m),g=r(e,i),_=c[g],v=p.jsxs(p.Fragment,{children:[`Already have an account?`,` `,p.jsx(t,{to:`/sign-in`,search:!0,className:`text-link`,children:`Sign in`})]});return p.jsx(f,{title:g===`first-run`?`Welcome to Linnet`:`Create an account`,description:h[g],footer:v,children:_?p.jsx(d,{children:_}):p.jsx(l,{action:`Create account`,newAccount:!0,onSubmit:async function(e){let{data:t,error:r}=await o({input:{...e,invitation:i}});if(!t?.signUp.user)return n(s,t?.signUp.userErrors,r);await a()}})})}var _=e(`/guest/sign-up`);function v(){let{instance:e}=_.useRouteContext(),{invitation:t}=_.useSearch();return p.jsx(g,{instance:e,invitation:t,onSignedIn:o()})}export{v as SignUpPage};