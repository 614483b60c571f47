import type { Tab } from './tab.ts';

export interface NativeDialog {
  type: 'alert' | 'confirm' | 'prompt' | 'beforeunload';
  message: string;
}

export interface DialogAnswer {
  accept: boolean;
  promptText?: string;
}

type Responder = (dialog: NativeDialog) => DialogAnswer;

/** A native dialog blocks its page. Rote answers only while it is at work, since the dialog may be the person's. */
export class Dialogs {
  open?: NativeDialog;
  private readonly responders: Responder[] = [];

  constructor(private readonly tab: Tab) {
    tab.on('Page.javascriptDialogOpening', ({ type, message }) => {
      this.open = { type, message };
      this.answer();
    });
    tab.on('Page.javascriptDialogClosed', () => {
      this.open = undefined;
    });
  }

  /** Answers the open dialog and every later one, until the signal ends. The latest responder wins. */
  answerWith(responder: Responder, signal: AbortSignal): void {
    this.responders.push(responder);
    signal.addEventListener('abort', () => this.responders.splice(this.responders.lastIndexOf(responder), 1));
    this.answer();
  }

  private answer(): void {
    const answer = this.open && this.responders.at(-1)?.(this.open);
    if (answer) {
      this.open = undefined;
      // The page or the person may have closed it first.
      this.tab.send('Page.handleJavaScriptDialog', answer).catch(() => undefined);
    }
    this.tab.stir();
  }
}
