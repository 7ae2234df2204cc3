select trade_id, trades.symbol, traded, price * quantity as total
from read_csv('${DATA}/trades.csv', header = true, columns = {'trade_id': 'bigint', 'symbol': 'varchar', 'traded': 'timestamp', 'quantity': 'integer'}) as trades
asof join read_csv('${DATA}/quotes.csv', header = true, columns = {'symbol': 'varchar', 'quoted': 'timestamp', 'price': 'decimal(12,2)'}) as quotes on trades.symbol = quotes.symbol and traded >= quoted
