openapi: 3.0.3
info:
  title: Ductus verification service
  version: "1"
  description: >-
    Enrols signers and decides whether a signature is theirs. No operation returns a template or a score.
    A request's body is at most 16 MB, and a field that is not described here is refused, except inside ink.
  license: {name: MIT}
servers:
  - url: /
paths:
  /v1/enroll:
    post:
      operationId: enroll
      summary: Make a signer's template
      description: The template is on the disk before the answer is sent.
      security: [{enroll: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [signer, references]
              properties:
                signer: {$ref: "#/components/schemas/Name"}
                references:
                  description: Genuine signatures, all ink or all pictures. Five do much better than one.
                  type: array
                  minItems: 1
                  maxItems: 100
                  items: {$ref: "#/components/schemas/Signature"}
                strictness: {type: number, default: 0, description: "This signer's threshold in log-odds: above 0 is stricter."}
                replace: {type: boolean, default: false, description: "Overwrite the signer's template, if there is one."}
                twoStyles: {type: boolean, default: false, description: One person signs in both of the references' styles.}
                retryKey: {$ref: "#/components/schemas/RetryKey"}
      responses:
        "200":
          description: Enrolled.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [signer, kind, references, replaced]
                properties:
                  signer: {$ref: "#/components/schemas/Name"}
                  kind: {type: string, enum: [online, offline]}
                  references: {type: integer}
                  replaced: {type: boolean}
                  warnings: {type: array, items: {type: string}}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409":
          description: >-
            `enrolled`: the signer has a template and `replace` is not set, or the name is in use in another case.
            `two_styles`: the references may be two people's, and `twoStyles` is not set. Nothing has changed.
          content: {application/json: {schema: {$ref: "#/components/schemas/Refusal"}}}
        "413": {$ref: "#/components/responses/TooLarge"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/check:
    post:
      operationId: check
      summary: Judge an enrolment that is under way, and store nothing
      description: Call it with the name, and again after each signature, to hear of a fault while it can be mended.
      security: [{enroll: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [signer]
              properties:
                signer: {$ref: "#/components/schemas/Name"}
                references:
                  description: The signatures so far.
                  type: array
                  maxItems: 100
                  items: {$ref: "#/components/schemas/Signature"}
      responses:
        "200":
          description: Every signature is usable.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [misfits, twoStyles]
                properties:
                  enrolled: {type: string, description: "The name as it is stored, if it is in use in any case."}
                  misfits: {type: array, items: {type: integer}, description: "The references that are unlike the rest, counted from 0."}
                  twoStyles: {type: boolean, description: The references may be two people's.}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/verify:
    post:
      operationId: verify
      summary: Decide whether a signature is the signer's
      description: A replay, or any decision but `genuine`, counts towards the signer's failure limit.
      security: [{verify: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [signer, signature]
              properties:
                signer: {$ref: "#/components/schemas/Name"}
                signature: {$ref: "#/components/schemas/Signature"}
                retryKey: {$ref: "#/components/schemas/RetryKey"}
      responses:
        "200":
          description: Decided. Accept only `genuine`; `unknown` is too close to call, so ask for another signature.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [decision]
                properties:
                  decision: {type: string, enum: [genuine, forgery, unknown]}
                  retryAfter: {type: integer, description: "Seconds until the lock ends, if this attempt has locked the signer."}
                  message: {type: string, description: The same lock in plain words.}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NoSigner"}
        "409":
          description: "`replay`: a copy of a signature that was enrolled or tried before. It has `retryAfter` if it has locked the signer."
          content: {application/json: {schema: {$ref: "#/components/schemas/Refusal"}}}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429":
          description: "`locked`: the signer has failed too often. The signature was not judged."
          headers:
            Retry-After: {required: true, schema: {type: integer}, description: Seconds until the lock ends.}
          content: {application/json: {schema: {$ref: "#/components/schemas/Refusal"}}}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/delete:
    post:
      operationId: delete
      summary: Erase a signer's template and the record of their signatures
      security: [{enroll: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Subject"}}}
      responses:
        "200":
          description: Done.
          content: {application/json: {schema: {$ref: "#/components/schemas/Subject"}}}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NoSigner"}
        "413": {$ref: "#/components/responses/TooLarge"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/unlock:
    post:
      operationId: unlock
      summary: Forget a signer's failed attempts
      security: [{enroll: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Subject"}}}
      responses:
        "200":
          description: Done.
          content: {application/json: {schema: {$ref: "#/components/schemas/Subject"}}}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NoSigner"}
        "413": {$ref: "#/components/responses/TooLarge"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/signers:
    get:
      operationId: signers
      summary: List signers by name, 1,000 at a time
      security: [{enroll: []}]
      parameters:
        - {name: after, in: query, schema: {type: string}, description: The last name of the page before.}
      responses:
        "200":
          description: A page. One of fewer than 1,000 is the last.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [signers]
                properties:
                  signers: {type: array, items: {$ref: "#/components/schemas/Status"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/audit:
    get:
      operationId: audit
      summary: Read the audit log, oldest first, 1,000 events at a time
      security: [{enroll: []}]
      parameters:
        - {name: after, in: query, schema: {type: integer, format: int64}, description: The last id of the page before.}
      responses:
        "200":
          description: A page. One of fewer than 1,000 is the last.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [events]
                properties:
                  events: {type: array, items: {$ref: "#/components/schemas/Event"}}
        "400": {$ref: "#/components/responses/Invalid"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        5XX: {$ref: "#/components/responses/Failed"}
  /v1/role:
    get:
      operationId: role
      summary: Say which token this is
      security: [{enroll: []}, {verify: []}]
      responses:
        "200":
          description: The token is good.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [role]
                properties:
                  role: {type: string, enum: [enroll, verify]}
        "401": {$ref: "#/components/responses/Unauthorized"}
components:
  securitySchemes:
    enroll: {type: http, scheme: bearer, description: The content of enroll.token in the server's data folder.}
    verify: {type: http, scheme: bearer, description: The content of verify.token in the server's data folder.}
  responses:
    Invalid:
      description: "`invalid`: the request or a signature in it is unusable. This is not a failed attempt."
      content: {application/json: {schema: {$ref: "#/components/schemas/Refusal"}}}
    Unauthorized:
      description: "`unauthorized`: the token is missing or unknown."
      content: {application/json: {schema: {$ref: "#/components/schemas/Refusal"}}}
    Forbidden:
      description: "`forbidden`: this is the other token."
      content: {application/json: {schema: {$ref: "#/components/schemas/Refusal"}}}
    NoSigner:
      description: "`no_signer`: nobody is enrolled under this name."
      content: {application/json: {schema: {$ref: "#/components/schemas/Refusal"}}}
    TooLarge:
      description: "`too_large`: the body is over 16 MB."
      content: {application/json: {schema: {$ref: "#/components/schemas/Refusal"}}}
    Failed:
      description: "`internal` (500): see the server's error output. `busy` (503): try again."
      content: {application/json: {schema: {$ref: "#/components/schemas/Refusal"}}}
  schemas:
    Name:
      type: string
      minLength: 1
      maxLength: 200
      description: Any one line of text. It is trimmed and put in Unicode NFC. Case matters, but no new name may differ from another by case alone.
      example: Ada Lovelace
    RetryKey:
      type: string
      minLength: 16
      maxLength: 128
      description: >-
        A new random text for each request. If the answer is lost, send the very same body again within five minutes,
        before any other for this signer, and you get the same answer. A restart of the server forgets it.
    Subject:
      type: object
      additionalProperties: false
      required: [signer]
      properties:
        signer: {$ref: "#/components/schemas/Name"}
    Signature:
      type: object
      additionalProperties: false
      description: Exactly one of `ink`, `image` and `scan`. A picture cannot be checked against a template of ink.
      properties:
        ink: {$ref: "#/components/schemas/Ink"}
        image: {type: string, format: byte, description: "A PNG, JPEG, TIFF or BMP file, as scanned or photographed."}
        scan: {type: string, format: byte, description: A PNG with a palette that the ductus client has already cleaned.}
        label: {type: string, description: What warnings and errors call this signature. It is not stored.}
    Ink:
      type: object
      description: One line of ink JSON Lines, of at most 30,000 points and 4 MB. Only its strokes are kept.
      required: [strokes]
      properties:
        strokes:
          type: array
          items:
            type: object
            description: From pen-down to pen-up. Each array has one value a point.
            required: [x, "y"]
            properties:
              x: {type: array, items: {type: number}, description: In any unit.}
              "y": {type: array, items: {type: number}, description: "In the same unit, downwards."}
              t: {type: array, items: {type: number}, description: Milliseconds.}
              p: {type: array, items: {type: number}, description: Pressure from 0 to 1.}
              azimuth: {type: array, items: {type: number}, description: Degrees.}
              altitude: {type: array, items: {type: number}, description: Degrees.}
    Status:
      type: object
      additionalProperties: false
      required: [signer, enrolled, failures]
      properties:
        signer: {$ref: "#/components/schemas/Name"}
        enrolled: {type: string, format: date-time}
        failures: {type: integer, description: Attempts since the last that was accepted.}
        lockedUntil: {type: string, format: date-time, description: Present while the signer is locked.}
    Event:
      type: object
      additionalProperties: false
      required: [id, time, action, signer, outcome, client]
      properties:
        id: {type: integer, format: int64}
        time: {type: string, format: date-time}
        action: {type: string, enum: [enroll, check, verify, learn, delete, unlock, signers, audit, role, restore, rotate-key]}
        signer: {type: string, description: Empty if no name was read.}
        outcome: {type: string, description: "`done`, `replaced`, `repeated` for a retry, a decision, or the code of a refusal."}
        client: {type: string, description: "The IP address that the request came from, if there was one."}
    Refusal:
      type: object
      additionalProperties: false
      required: [code, message]
      properties:
        code:
          type: string
          enum: [invalid, unauthorized, forbidden, no_signer, enrolled, two_styles, replay, too_large, locked, internal, busy]
        message: {type: string, description: "The cause and the remedy, as plain text."}
        retryAfter: {type: integer, description: Seconds until a lock ends.}
