import{G as e,K as t,S as n,h as r,n as i,tt as a}from"./index-BGOtY_0c.js";import{a as o,i as s,n as c,r as l,t as u}from"./credentials-form-Bq-SKnYP.js";import{r as d}from"./urql.es-DJHxruFo.js";var f=a(),p=i(`
  mutation SignIn($input: SignInInput!) {
    signIn(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`);function m({instance:e,onSignedIn:i}){let[,a]=d(p),o=s[r(e)]??f.jsxs(f.Fragment,{children:[`New here?`,` `,f.jsx(t,{to:`/sign-up`,search:!0,className:`text-link`,children:`Create an account`})]});return f.jsx(l,{title:`Sign in`,description:`Welcome back to your links.`,footer:o,children:f.jsx(u,{action:`Sign in`,onSubmit:async function(e){let{data:t,error:r}=await a({input:e});if(!t?.signIn.user)return n(c,t?.signIn.userErrors,r);await i()}})})}var h=e(`/guest/sign-in`);function g(){let{instance:e}=h.useRouteContext();return f.jsx(m,{instance:e,onSignedIn:o()})}export{g as SignInPage};