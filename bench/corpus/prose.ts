const VOCABULARY = {
  latin:
    'the a of to and in for with on new user order payment failed request settings account build deploy review summary invoice shipping address customer message search filter export preview window browser network latency storage quota warning session access remove Friday Lisbon Total Status 12 48 307 2026 9.50',
  cyrillic:
    'заказ оплата настройки учётная запись сборка отчёт поиск окно сеть время и в для на новый Итого Статус 48 2026',
  japanese:
    '注文の 支払いに 失敗しました。 設定を 開いて ください。 アカウント 新しい 検索 結果 は ありません 配送先 住所 ファイル を保存',
  chinese: '订单 支付 失败 请 打开 设置 账户 新的 搜索 结果 没有 配送 地址 文件 保存 网络 时间 一个 中心',
  korean:
    '주문 결제에 실패했습니다 설정을 열어 주세요 계정 새로운 검색 결과가 없습니다 배송지 주소 파일 저장',
  arabic: 'الطلب فشل الدفع افتح الإعدادات الحساب جديد البحث النتائج لا توجد عنوان الشحن ملف حفظ في من',
  hindi: 'आदेश भुगतान विफल रहा सेटिंग खोलें खाता नया खोज परिणाम नहीं पता फ़ाइल सहेजें के लिए',
  thai: 'คำสั่งซื้อ การชำระเงิน ล้มเหลว เปิด การตั้งค่า บัญชี ใหม่ ค้นหา ผลลัพธ์ ที่อยู่ ไฟล์ บันทึก',
};

export type Script = keyof typeof VOCABULARY;

/** Seeded filler for a page. */
export function proseOf(random: () => number, script: Script) {
  const vocabulary = VOCABULARY[script].split(' ');
  const between = (least: number, most: number) => least + Math.floor(random() * (most - least + 1));
  const pick = <Item>(items: readonly Item[]): Item => items[between(0, items.length - 1)]!;
  const many = (count: number, make: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => make(index)).join('');
  const space = script === 'japanese' || script === 'chinese' ? '<wbr>' : ' ';
  const words = (least: number, most = least) => {
    const text = Array.from({ length: between(least, most) }, () => pick(vocabulary)).join(space);
    return text.charAt(0).toUpperCase() + text.slice(1);
  };
  return { between, pick, many, words };
}

export type Prose = ReturnType<typeof proseOf>;
