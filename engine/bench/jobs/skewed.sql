select click_id, page, tag
from read_csv('${DATA}/clicks.csv', header = true, columns = {'click_id': 'integer', 'page': 'integer'}) as clicks
join read_csv('${DATA}/tags.csv', header = true, columns = {'page': 'integer', 'tag': 'integer'}) as tags using (page)
