"""The two wire formats of `scripted_server`, and the histories that real APIs refuse."""

import json
import re


def unsendable(messages):
    """Why a real API would refuse this history, or None."""
    seen, waiting = set(), set()
    for message in messages:
        if message["role"] == "tool":
            if message.get("tool_call_id") not in waiting:
                return "A tool result answers no call."
            waiting.remove(message["tool_call_id"])
        elif waiting:
            break
        elif message.get("tool_calls") == []:
            return "tool_calls is an empty array."
        elif message.get("content") is None and not message.get("tool_calls"):
            return "A message has neither content nor tool calls."
        for call in message.get("tool_calls") or ():
            if problem := _unsendable_call(call, seen):
                return problem
            seen.add(call["id"])
            waiting.add(call["id"])
    return "A tool call has no result." if waiting else None


def _unsendable_call(call, seen):
    call_id, function = call.get("id"), call["function"]
    if not isinstance(call_id, str) or not call_id.strip():
        return "A tool call has no valid id."
    if call_id in seen:
        return "Tool call ids must be unique."
    if not re.fullmatch(r"[\w-]{1,64}", function.get("name") or "", re.A):
        return "A tool call has no valid name."
    if not isinstance(_parsed(function.get("arguments")), dict):
        return "A tool call's arguments are not a JSON object."
    return None


def _parsed(arguments):
    try:
        return json.loads(arguments)
    except (TypeError, ValueError):
        return arguments


def _assistant_message(reply, request):
    """The scripted message. A call with no "id" key gets one; an id of None is left out."""
    message = {"content": reply.message} if isinstance(reply.message, str) else dict(reply.message)
    if message.get("tool_calls"):
        calls = [{"id": f"call_{request.step}_{i}"} | call for i, call in enumerate(message["tool_calls"])]
        message["tool_calls"] = [{k: v for k, v in call.items() if v is not None} for call in calls]
    return {"role": "assistant"} | message


class OpenAI:
    @staticmethod
    def read(body):
        return body["messages"]

    @staticmethod
    def write(reply, request):
        message = _assistant_message(reply, request)
        ending = reply.finish_reason or ("tool_calls" if message.get("tool_calls") else "stop")
        return {
            "id": "chatcmpl-scripted",
            "object": "chat.completion",
            "created": 0,
            "model": request.body["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": ending}],
            "usage": {
                "prompt_tokens": reply.input_tokens,
                "completion_tokens": reply.output_tokens,
                "total_tokens": reply.input_tokens + reply.output_tokens,
                "prompt_tokens_details": {"cached_tokens": reply.cached_tokens},
                "completion_tokens_details": {"reasoning_tokens": reply.reasoning_tokens},
            },
        }


class Anthropic:
    @staticmethod
    def read(body):
        messages = [{"role": "system", "content": _content(body["system"])}] if body.get("system") else []
        for message in body["messages"]:
            blocks = message["content"]
            blocks = [{"type": "text", "text": blocks}] if isinstance(blocks, str) else blocks
            messages += [
                {"role": "tool", "tool_call_id": block["tool_use_id"], "content": _content(block.get("content", ""))}
                for block in blocks
                if block["type"] == "tool_result"
            ]
            calls = [
                {"id": block["id"], "function": {"name": block["name"], "arguments": json.dumps(block["input"])}}
                for block in blocks
                if block["type"] == "tool_use"
            ]
            said = [block for block in blocks if block["type"] in ("text", "image")]
            if said or calls or not blocks:
                turn = {"role": message["role"], "content": _content(said) or None}
                messages.append(turn | {"tool_calls": calls} if calls else turn)
        return messages

    @staticmethod
    def write(reply, request):
        message = _assistant_message(reply, request)
        calls = message.get("tool_calls") or []
        blocks = list(message.get("thinking_blocks", ()))
        blocks += [{"type": "text", "text": message["content"]}] if message.get("content") else []
        for call in calls:
            name, arguments = call["function"]["name"], _parsed(call["function"]["arguments"] or "{}")
            blocks.append({"type": "tool_use", "id": call.get("id", ""), "name": name, "input": arguments})
        endings = {"length": "max_tokens", "content_filter": "refusal", None: "tool_use" if calls else "end_turn"}
        return {
            "id": "msg_scripted",
            "type": "message",
            "role": "assistant",
            "model": request.body["model"],
            "content": blocks,
            "stop_reason": endings.get(reply.finish_reason, reply.finish_reason),
            "stop_sequence": None,
            "usage": {
                "input_tokens": reply.input_tokens - reply.cached_tokens,
                "cache_read_input_tokens": reply.cached_tokens,
                "output_tokens": reply.output_tokens,
            },
        }


def _content(blocks):
    if isinstance(blocks, str):
        return blocks
    if all(block["type"] == "text" for block in blocks):
        return "\n".join(block["text"] for block in blocks)
    return [_image(block["source"]) if block["type"] == "image" else block for block in blocks]


def _image(source):
    return {"type": "image_url", "image_url": {"url": f"data:{source['media_type']};base64,{source['data']}"}}


WIRES = {"openai": OpenAI, "anthropic": Anthropic}
