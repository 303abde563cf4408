"""Reads Foundry VTT's chat: a `nedb` file, a `leveldb` folder, or the `text_export`.

Each stored message is boiled down to a `Post` as it is read, and `linking` then joins the posts.
"""
