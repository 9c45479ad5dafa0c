import { render } from 'preact';
import { App } from './app.tsx';
import { StartPage } from './start/start-page.tsx';

render(location.search === '?start' ? <StartPage /> : <App />, document.body);
