import { newFile, newNotebook } from '../tasks/jupyterlab.ts';
import { click, fill, type Lesson, type Move, press } from './lesson.ts';

const LAB = '/lab?reset';

function opening(name: string): Move {
  return { do: 'double_click', at: `.jp-DirListing-itemText::-p-text(${name})`, on: new RegExp(`\\w+\\]? ${name}`) };
}

export const jupyterlabLessons: Lesson[] = [
  { task: 'Open a notebook', tool: 'open_notebook', path: LAB, moves: [opening('analysis.ipynb')] },
  {
    task: 'Edit a file',
    tool: 'edit_file',
    path: LAB,
    prepare: (app) => newFile(app, 'ideas.txt'),
    moves: [
      opening('ideas.txt'),
      fill('.jp-FileEditor .cm-content', 'Better words', /field[^\n]*First words/),
      press('Mod+s'),
    ],
  },
  {
    task: 'New folder',
    tool: 'new_folder',
    path: LAB,
    moves: [
      click('jp-button[data-command="filebrowser:create-new-directory"]', 'button New Folder'),
      fill('.jp-DirListing-editor', 'archive', /field [^\]]*= Untitled Folder/),
      press('Enter'),
    ],
  },
  {
    task: 'Run a cell',
    tool: 'run_cell',
    path: LAB,
    prepare: (app) => newNotebook(app, 'sums.ipynb'),
    moves: [
      opening('sums.ipynb'),
      { do: 'wait_for', at: '.jp-Notebook-ExecutionIndicator[data-status=idle]', value: 'Idle' },
      click('jp-button[data-command="notebook:run-cell-and-select-next"]', /button Run this cell/),
      { do: 'wait_for', at: '.jp-OutputArea-output' },
      press('Mod+s'),
    ],
  },
  {
    task: 'Shut down',
    tool: 'shut_down',
    path: LAB,
    moves: [
      click('.lm-MenuBar-itemLabel::-p-text(File)', 'menuitem File'),
      click('[data-command="filemenu:shutdown"]', 'menuitem Shut Down'),
      click('.jp-Dialog .jp-mod-accept', 'button Shut Down'),
    ],
    endsSession: true,
  },
];
