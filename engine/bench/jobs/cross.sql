select *
from read_csv('${DATA}/stores.csv', header = true, columns = {'store_id': 'integer', 'store': 'varchar'}) as stores
cross join read_csv('${DATA}/products.csv', header = true, columns = {'product': 'varchar', 'category': 'varchar'}) as products
