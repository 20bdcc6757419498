import{F as e,O as t,c as n,k as r,n as i,u as a}from"./index-Bwg4-8md.js";import{a as o,i as s,n as c,r as l,t as u}from"./credentials-form-DtrJczbm.js";import{r as d}from"./urql.es-qiGTgQF7.js";var f=e(),p=i(`
  mutation SignIn($input: SignInInput!) {
    signIn(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`);function m({instance:e,onSignedIn:t}){let[,i]=d(p),o=s[n(e)]??f.jsxs(f.Fragment,{children:[`New here?`,` `,f.jsx(r,{to:`/sign-up`,search:!0,className:`text-link`,children:`Create an account`})]});return f.jsx(l,{title:`Sign in`,description:`Welcome back to your links.`,footer:o,children:f.jsx(u,{action:`Sign in`,onSubmit:async function(e){let{data:n,error:r}=await i({input:e});if(!n?.signIn.user)return a(c,n?.signIn.userErrors,r);await t()}})})}var h=t(`/guest/sign-in`);function g(){let{instance:e}=h.useRouteContext();return f.jsx(m,{instance:e,onSignedIn:o()})}export{g as SignInPage};