import{B as e,V as t,X as n,g as r,r as i,y as a}from"./index-DT-7nCb5.js";import{a as o,i as s,n as c,r as l,t as u}from"./credentials-form-BlKvCYi4.js";import{r as d}from"./urql.es-ByPXa_fJ.js";var f=n(),p=i(`
  mutation SignIn($input: SignInInput!) {
    signIn(input: $input) {
      user { id }
      userErrors { field message }
    }
  }
`);function m({instance:e,onSignedIn:n}){let[,i]=d(p),o=s[r(e)]??f.jsxs(f.Fragment,{children:[`New here?`,` `,f.jsx(t,{to:`/sign-up`,search:!0,className:`text-link`,children:`Create an account`})]});return f.jsx(l,{title:`Sign in`,description:`Welcome back to your links.`,footer:o,children:f.jsx(u,{action:`Sign in`,onSubmit:async function(e){let{data:t,error:r}=await i({input:e});if(!t?.signIn.user)return a(c,t?.signIn.userErrors,r);await n()}})})}var h=e(`/guest/sign-in`);function g(){let{instance:e}=h.useRouteContext();return f.jsx(m,{instance:e,onSignedIn:o()})}export{g as SignInPage};