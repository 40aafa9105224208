"""A stand-in for Pyroscope's POST /ingest.

store.py PORT STATUS... answers with each status in turn, and then with the last.
"""
import http.server
import sys
import urllib.parse

statuses = [int(word) for word in sys.argv[2:]]


class Ingest(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        address = urllib.parse.urlparse(self.path)
        query = dict(urllib.parse.parse_qsl(address.query))
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status = statuses.pop(0) if len(statuses) > 1 else statuses[0]
        is_pprof = (address.path, query["format"]) == ("/ingest", "pprof")
        if not is_pprof or int(query["from"]) >= int(query["until"]):
            status = 400
        if status == 200:
            with open("taken.pb", "wb") as last, open("taken", "a") as names:
                last.write(body)
                print(query["name"], file=names)
        self.send_response(status)
        self.end_headers()

    def log_message(self, *_):
        pass


server = http.server.HTTPServer(("127.0.0.1", int(sys.argv[1])), Ingest)
print(flush=True)
server.serve_forever()
