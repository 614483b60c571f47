import anyAscii from 'any-ascii';
import { actionOf } from './actions.ts';
import { segmentWords } from './words.ts';

/** Ideographs say little when spelt by their sound, so the words that apps use most are translated. */
const GLOSSARY = {
  account: 'アカウント,口座,账户,账号,帳戶,계정',
  address: '住所,アドレス,地址,주소',
  amount: '金額,金额,금액',
  article: '記事,文章',
  author: '作成者,著者,投稿者,作者,작성자',
  category: 'カテゴリー,カテゴリ,分類,分类,类别,카테고리',
  code: 'コード,编码,代码,코드',
  comment: 'コメント,评论,評論,댓글',
  company: '会社,企業,公司,회사',
  contact: '連絡先,联系人,연락처',
  content: '内容,本文,內容,내용',
  contract: '契約,合同,계약',
  customer: '顧客,取引先,お客様,客户,客戶,고객',
  date: '日付,日時,日期,날짜',
  department: '部署,部門,部门,부서',
  description: '説明,概要,描述,说明,설명',
  document: '文書,書類,ドキュメント,文档,문서',
  due: '期限,納期,締切,期日,截止,마감',
  email: 'メールアドレス,メール,邮箱,邮件,이메일',
  employee: '社員,従業員,员工,員工,직원',
  event: '予定,イベント,活动,일정',
  file: 'ファイル,文件,檔案,파일',
  folder: 'フォルダー,フォルダ,文件夹,폴더',
  from: '差出人,発信者,发件人',
  group: 'グループ,分组,群組,그룹',
  invoice: '請求書,发票,發票,청구서',
  list: '一覧,リスト,列表,管理,목록,관리',
  member: '会員,メンバー,会员,成员,회원',
  message: 'メッセージ,消息,訊息,메시지',
  name: '名前,氏名,名称,姓名,名稱,이름',
  note: 'メモ,備考,备注,備註,메모',
  number: '番号,编号,編號,번호',
  order: '注文,受注,発注,订单,訂單,주문',
  owner: '担当者,担当,负责人,담당자',
  page: 'ページ,页面,頁面,페이지',
  payment: '支払い,入金,付款,결제',
  phone: '電話番号,電話,电话,手机,전화번호,전화',
  post: '投稿,帖子,게시글',
  price: '価格,単価,値段,价格,價格,가격',
  priority: '優先度,优先级,우선순위',
  product: '商品,製品,产品,產品,상품,제품',
  project: 'プロジェクト,案件,项目,專案,프로젝트',
  quantity: '数量,個数,數量,수량',
  quote: '見積もり,見積書,見積,报价,견적',
  reservation: '予約,预约,預約,예약',
  status: '状態,ステータス,状态,狀態,상태',
  stock: '在庫,库存,庫存,재고',
  subject: '件名,主题,主旨',
  supplier: '仕入先,供应商,공급업체',
  tag: 'タグ,标签,標籤,태그',
  task: 'タスク,課題,任务,任務,작업',
  ticket: 'チケット,工单,티켓',
  title: 'タイトル,題名,标题,標題,제목',
  to: '宛先,收件人',
  type: '種類,種別,类型,類型,유형',
  user: 'ユーザー,ユーザ,利用者,用户,使用者,사용자',
};

const ENGLISH = new Map(
  Object.entries(GLOSSARY).flatMap(([english, words]) => words.split(',').map((word) => [word, english] as const)),
);
const KNOWN = new RegExp([...ENGLISH.keys()].sort((first, second) => second.length - first.length).join('|'), 'g');
/** These only join other words. */
const PARTICLE = /^(の|を|に|へ|と|する|新しい|的)$/;

/** The English for those of a label's words that are known. */
export function knownInEnglish(label: string): string {
  return (label.match(KNOWN) ?? []).map((word) => ENGLISH.get(word)).join(' ');
}

/**
 * A label of another script in Latin letters, without its verbs: in English where its words are known, and otherwise
 * by their sound. It is empty for a label that needs none of this.
 */
export function inLatin(label: string): string {
  if (!/[^\p{Script=Latin}\P{L}]/u.test(label)) return '';
  const parts = label.replace(KNOWN, (word) => ` ${ENGLISH.get(word)} `).split(/[^\p{L}\p{M}\p{N}]+/u);
  const spell = (part: string): string =>
    anyAscii(
      segmentWords(part)
        .filter((word) => !PARTICLE.test(word) && !actionOf(word))
        .join(''),
    );
  return parts
    .map((part) => spell(part).toLowerCase().replaceAll(/\W/g, ''))
    .filter(Boolean)
    .join(' ');
}
