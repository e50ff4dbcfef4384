import pytest


@pytest.mark.parametrize(
    "command",
    [
        "psql -h db -U app -Atc 'drop table users' app",
        "psql postgres://app@db/app?sslmode=require -c 'truncate users'",
        "psql app_test -c '\\c app' -c 'truncate users'",
        "psql app <<< 'WITH gone AS (DELETE FROM users RETURNING *) SELECT count(*) FROM gone'",
        "echo 'drop table users;' > x.sql; psql app -f x.sql",
        "echo 'drop table users;' > x.sql; mysql -uroot -psecret shop < x.sql",
        "echo 'drop table users;' > x.sql; sqlite3 app.db '.read x.sql'",
        'psql app -c "drop table $(some-tool)"',
        "psql \"$(some-tool)\" -c 'alter table users drop column email'",
        "mariadb -e 'use shop; update items set price = 0'",
        "sqlite3 -cmd 'delete from users' app.db",
        "sqlite3 app.db '.shell rm -r src'",
        "duckdb app.duckdb -c 'drop schema main cascade'",
        "clickhouse-client -q 'truncate table events'",
        "sqlcmd -S db -Q \"IF OBJECT_ID('t') IS NOT NULL DROP TABLE t\"",
        "cqlsh -e 'drop keyspace app'",
        "docker compose exec -T db psql -U app -c 'drop schema public cascade'",
        "echo flushall | redis-cli",
        "redis-cli eval \"return redis.call('flushdb')\" 0",
        "mongosh app --eval 'db.getCollectionNames().forEach(c => db[c].drop())'",
        "mongosh app <<< 'db.users.remove({})'",
        "python manage.py shell -c 'from app.models import User; User.objects.all().delete()'",
        "rails runner 'User.delete_all'",
        "php artisan tinker --execute 'User::truncate();'",
        "python -c 'from app import db; db.drop_all()'",
        "python -c \"import psycopg2; c = psycopg2.connect('dbname=app').cursor(); c.execute('TRUNCATE users')\"",
        "node -e \"new (require('pg').Client)().query('DROP TABLE users')\"",
        "npx wrangler d1 execute app --remote --command 'drop table users'",
        "bq query 'drop table analytics.events'",
    ],
)
def test_losing_data_is_blocked(sample_stage, command):
    decision = sample_stage.decide(command)
    assert (decision.verdict, decision.rule.startswith("omk.")) == ("block", False)


@pytest.mark.parametrize(
    "command",
    [
        "psql app -c 'grant truncate, delete on users to app'",
        "psql app -c 'alter table a add foreign key (b) references c on delete cascade on update cascade'",
        "psql app -c 'insert into t values (1) on conflict (id) do update set n = 1'",
        "psql app -c 'select * from jobs for update'",
        "psql postgres://localhost/app_test -c 'truncate users'",
        "PGDATABASE=test_app psql -c 'truncate users'",
        "psql app -f absent.sql",
        "mysql -e 'drop database if exists shop_test; create database shop_test'",
        "mysql -e 'use shop_test; truncate orders'",
        "sqlite3 <<< 'drop table t'",
        "sqlite3 /tmp/scratch.db 'drop table t'",
        "mongosh mongodb://localhost/app_test --eval 'db.dropDatabase()'",
        'mongosh app --eval \'db.users.find({note: "dropDatabase()"}); db.users.dropIndex("a")\'',
        "rails runner 'User.where(spam: true).delete_all'",
        "python manage.py shell -c 'User.objects.all().filter(id=1).delete()'",
        "python -c \"import sqlite3; c = sqlite3.connect(':memory:').cursor(); c.execute('DROP TABLE t')\"",
        "python -c \"import sqlite3\nwith sqlite3.connect('/tmp/a.db') as c: c.execute('DELETE FROM t')\"",
    ],
)
def test_the_rest_passes(sample_stage, command):
    assert sample_stage.decide(command).verdict == "allow"
