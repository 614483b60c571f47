// Starts Vendure on a spare port, seeds it through its own APIs, then moves to the port given.
const v = require('@vendure/core'),
  { AdminUiPlugin } = require('@vendure/admin-ui-plugin');
const port = Number(process.argv[2]);

async function seed(app, base) {
  const client = (path) => {
    let token;
    return async (query) => {
      const response = await fetch(`${base}/${path}`, {
        method: 'POST',
        body: JSON.stringify({ query }),
        headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
      });
      token = response.headers.get('vendure-auth-token') ?? token;
      const { data, errors } = await response.json(),
        result = Object.values(data ?? {})[0];
      if (errors || /Error$/.test(result?.__typename)) throw new Error(`${query}: ${JSON.stringify(errors ?? result)}`);
      return result;
    };
  };
  await app.get(v.Populator).populateInitialData({
    defaultLanguage: 'en',
    defaultZone: 'Americas',
    collections: [],
    countries: [{ name: 'United States', code: 'US', zone: 'Americas' }],
    taxRates: [{ name: 'Standard Tax', percentage: 0 }],
    shippingMethods: [{ name: 'Standard Shipping', price: 500 }],
    paymentMethods: [
      {
        name: 'Card',
        handler: { code: 'dummy-payment-handler', arguments: [{ name: 'automaticSettle', value: 'false' }] },
      },
    ],
  });
  const admin = client('admin-api');
  await admin('mutation { login(username: "demo", password: "demo-password-1") { __typename } }');
  for (const [name, sku, price, stock] of [
    ['Green Tea', 'TEA-GRN', 650, 40],
    ['Black Tea', 'TEA-BLK', 590, 25],
    ['Espresso Beans', 'COF-ESP', 1400, 12],
    ['Ceramic Mug', 'MUG-CER', 900, 30],
    ['Steel Kettle', 'KET-STL', 4500, 3],
  ]) {
    const { id } = await admin(`mutation { createProduct(input: {translations: [{languageCode: en, name: "${name}",
      slug: "${name.toLowerCase().replace(' ', '-')}", description: "<p>Our own ${name.toLowerCase()}.</p>"}]}) { id } }`);
    await admin(`mutation { createProductVariants(input: [{productId: ${id}, sku: "${sku}", price: ${price}, stockOnHand: ${stock},
      translations: [{languageCode: en, name: "${name}"}]}]) { id } }`);
  }
  for (const [first, last, variant, quantity, settled] of [
    ['Priya', 'Shah', 1, 2, true],
    ['Tom', 'Becker', 5, 1, false],
    ['Ana', 'Lima', 3, 3, true],
  ]) {
    const shop = client('shop-api');
    for (const step of [
      `addItemToOrder(productVariantId: ${variant}, quantity: ${quantity})`,
      `setCustomerForOrder(input: {firstName: "${first}", lastName: "${last}", emailAddress: "${first.toLowerCase()}@example.com"})`,
      `setOrderShippingAddress(input: {fullName: "${first} ${last}", streetLine1: "${variant} Oak Street", city: "Portland", countryCode: "US"})`,
      'setOrderShippingMethod(shippingMethodId: [1])',
      'transitionOrderToState(state: "ArrangingPayment")',
    ])
      await shop(`mutation { ${step} { __typename } }`);
    const order = await shop(
      'mutation { addPaymentToOrder(input: {method: "card", metadata: {}}) { __typename ... on Order { payments { id } } } }',
    );
    if (settled) await admin(`mutation { settlePayment(id: ${order.payments[0].id}) { __typename } }`);
  }
}

async function main() {
  let orders = 1000;
  const app = await v.bootstrap({
    apiOptions: { hostname: '127.0.0.1', port: 0, cors: false },
    authOptions: {
      tokenMethod: ['bearer', 'cookie'],
      superadminCredentials: { identifier: 'demo', password: 'demo-password-1' },
    },
    dbConnectionOptions: { type: 'better-sqlite3', database: 'vendure.db', synchronize: true, enableWAL: true },
    orderOptions: { orderCodeStrategy: { generate: () => `ORD${++orders}` } },
    paymentOptions: { paymentMethodHandlers: [v.dummyPaymentHandler] },
    logger: new v.DefaultLogger({ level: v.LogLevel.Warn }),
    plugins: [
      v.DefaultSearchPlugin.init({}),
      AdminUiPlugin.init({
        route: 'admin',
        port,
        adminUiConfig: { apiHost: 'auto', apiPort: 'auto', loginImageUrl: 'assets/logo-login.webp' },
      }),
    ],
  });
  await app.get(v.JobQueueService).start();
  const server = app.getHttpServer();
  await seed(app, `http://127.0.0.1:${server.address().port}`);
  await new Promise((done) => setTimeout(done, 1500)); // the search index catches up
  server.closeAllConnections();
  server.close(() => server.listen(port, '127.0.0.1'));
}
main().catch((error) => {
  console.error(error);
  process.exit(1);
});
